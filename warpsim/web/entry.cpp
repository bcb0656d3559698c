// The frame around each entry point.
#include "api/entry.h"

#include "web/page.h"

namespace warpsim::api {

using web::Page;

ThreadState& this_thread() {
  static ThreadState only{1};
  return only;
}

cudaError_t enter(HostCall origin,
                  const std::function<void(const Call&)>& body) {
  Page& page = Page::get();
  if (page.is_in_host_function()) return cudaErrorNotPermitted;
  Error error = Error::Success;
  page.arrive();
  try {
    body({page.session(), this_thread(), origin});
  } catch (const ApiError& refusal) {
    error = refusal.code;
    if (error != Error::NotReady) this_thread().last_error = error;
  } catch (const std::bad_alloc&) {
    page.stop("the page's 2 GiB of memory have run out");
  } catch (const std::exception& failure) {
    page.stop(failure.what());
  }
  page.leave();
  return static_cast<cudaError_t>(error);
}

void note_error_read() { Page::get().session().observer().on_error_read(); }

int physical_device(int device) { return device; }

}  // namespace warpsim::api
