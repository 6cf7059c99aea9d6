mergeInto(LibraryManager.library, {
  page_wants_check: function () {
    return checking;
  },
  page_wants_queries: function () {
    return document.getElementById("queries").checked;
  },
  page_show_counters: function (drawn, objects, queries, isa) {
    document.getElementById("counters").textContent =
      `${drawn} of ${objects} objects drawn, ${queries} queries, ${UTF8ToString(isa)} kernels`;
  },
  page_finish: function (verdict) {
    finish(UTF8ToString(verdict));
  },
});
