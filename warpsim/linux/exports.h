#pragma once

// Set on the way in by the _ptsz and _ptds twin of an entry point, for which
// stream 0 is the thread's own default stream.
extern "C" [[gnu::visibility("hidden"), gnu::tls_model("initial-exec")]]
thread_local constinit bool warpsim_per_thread_call;
