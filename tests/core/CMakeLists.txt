cullis_suite(batch)
cullis_suite(gate)
# To wind the gate's counters forward.
target_include_directories(gate_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
