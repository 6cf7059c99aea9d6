/* All of a context's state, found by asking about every name that GL could have. */
#ifndef CULLIS_TESTS_GL_GL_STATE_H
#define CULLIS_TESTS_GL_GL_STATE_H

/* Notes what can be asked, with or without an index, and the attributes and the textures that are bound. */
void remember_state(void);

/* Fails if any of that differs now. */
void assert_state_unchanged(void);

/* Turns on every switch that is the host's to choose, gives each a setting that would spoil a proxy or a shader, and
 * fills every binding point. Then remembers. */
void make_state_hostile(void);

/* Asserts that the state is unchanged, and then undoes that. */
void end_hostile_state(void);

/* The part of that which draws must bear too: the host's own buffers at every binding point but that of the indices. */
void bind_buffers_everywhere(void);
void unbind_buffers(void);

#endif
