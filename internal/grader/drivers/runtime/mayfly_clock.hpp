// Fakes the time, for the clocks and for threads that wait. It moves only when the main thread waits.
// In the copies of a cache, each name that is faked here has been given the prefix faked_.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <ctime>
#include <functional>
#include <future>
#include <mutex>
#include <pthread.h>
#include <sys/time.h>
#include <thread>
#include <vector>

namespace mayfly {
using Time = long long; // in nanoseconds
constexpr Time millisecond = 1'000'000, second = 1000 * millisecond, never = 1LL << 62;
constexpr Time start = 1'767'225'600 * second; // 1 January 2026
constexpr Time uptime = 100'000 * second;
// A timer that has fired so often in one wait fires just once more, at its end.
constexpr int most_wakes = 200;
// A thread that waits for anything but the clock or a condition never says so. It gets this long, once.
constexpr std::chrono::seconds patience(1);

using Lock = std::unique_lock<std::mutex>;

struct Sleeper {
  Time due;
  const void *condition;
  std::thread::id thread = std::this_thread::get_id();
  bool woken = false, notified = false;
  std::condition_variable gate;
};

// These are never destroyed, since threads wait on them to the end.
inline std::mutex &guard = *new std::mutex;
inline std::condition_variable &settled = *new std::condition_variable;
inline std::vector<Sleeper *> &sleepers = *new std::vector<Sleeper *>;
inline const std::thread::id main_thread = std::this_thread::get_id();
inline std::atomic<Time> elapsed;
// The other threads that are not waiting.
inline int busy;

inline void count(int change) {
  busy = std::max(0, busy + change);
  if (busy == 0) settled.notify_all();
}

inline void wake(Sleeper *sleeper) {
  sleepers.erase(std::find(sleepers.begin(), sleepers.end(), sleeper));
  count(sleeper->thread != main_thread);
  sleeper->woken = true;
  sleeper->gate.notify_one();
}

inline void settle(Lock &lock) {
  if (!settled.wait_for(lock, patience, [] { return busy == 0; })) busy = 0;
}

// Moves the clock to a time, or until the main thread's own wait has ended.
inline void advance(Lock &lock, Time to, const Sleeper *own = nullptr) {
  for (int wakes = 1;; wakes++) {
    settle(lock);
    if (own && own->woken) return;
    auto first = std::min_element(sleepers.begin(), sleepers.end(), [](Sleeper *a, Sleeper *b) { return a->due < b->due; });
    if (first == sleepers.end() || (*first)->due > to) break;
    elapsed = std::max<Time>(elapsed, wakes < most_wakes ? (*first)->due : to);
    wake(*first);
  }
  elapsed = to;
}

inline void pass(long long milliseconds) {
  Lock lock(guard);
  advance(lock, elapsed + milliseconds * millisecond);
}

// No wait ends at once: a loop that waits for 0 must let the clock move.
template <class Length> Time after(Length length) {
  long double nanoseconds = std::chrono::duration<long double, std::nano>(length).count();
  return nanoseconds >= never / 2 ? never : elapsed + Time(std::max<long double>(nanoseconds, millisecond));
}

// Waits for a time or a condition, and reports whether it was notified. It calls release once it cannot miss that.
template <class Release> bool wait(Time due, const void *condition, Release release) {
  Sleeper sleeper{due, condition};
  Lock lock(guard);
  sleepers.push_back(&sleeper);
  release();
  if (sleeper.thread != main_thread) {
    count(-1);
  } else if (due != never) {
    advance(lock, due, &sleeper);
  }
  sleeper.gate.wait(lock, [&] { return sleeper.woken; });
  return sleeper.notified;
}

inline void notify(const void *condition, std::size_t most) {
  Lock lock(guard);
  for (Sleeper *sleeper : std::vector<Sleeper *>(sleepers)) {
    if (sleeper->condition == condition && most > 0) {
      most--, sleeper->notified = true;
      wake(sleeper);
    }
  }
}

// Counts a thread as busy from now until its work ends.
template <class Work> auto counted(Work work) {
  Lock lock(guard);
  count(1);
  return [work = std::move(work)](auto &&...arguments) mutable -> std::invoke_result_t<Work, decltype(arguments)...> {
    struct End {
      ~End() {
        Lock lock(guard);
        count(-1);
      }
    } end;
    return std::invoke(std::move(work), std::forward<decltype(arguments)>(arguments)...);
  };
}

template <class Real> struct Thread : Real {
  Thread() = default;
  template <class Work, class... Arguments, class = std::enable_if_t<!std::is_same_v<Work, Thread>>>
  explicit Thread(Work work, Arguments &&...arguments) : Real(counted(std::move(work)), std::forward<Arguments>(arguments)...) {}

  // The thread may have to wake before it can end.
  void join() {
    for (Lock lock(guard); std::this_thread::get_id() == main_thread;) {
      settle(lock);
      auto own = std::find_if(sleepers.begin(), sleepers.end(), [&](Sleeper *sleeper) { return sleeper->thread == this->get_id(); });
      if (own == sleepers.end() || (*own)->due == never) break;
      advance(lock, (*own)->due);
    }
    Real::join();
  }
};

template <Time origin> struct Clock {
  using duration = std::chrono::nanoseconds;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = std::chrono::time_point<Clock>;
  static constexpr bool is_steady = origin == uptime;
  static time_point now() noexcept { return time_point(duration(origin + elapsed)); }
  static std::time_t to_time_t(time_point at) { return at.time_since_epoch().count() / second; }
  static time_point from_time_t(std::time_t at) { return time_point(std::chrono::seconds(at)); }
};

struct Condition {
  void notify_one() noexcept { notify(this, 1); }
  void notify_all() noexcept { notify(this, -1); }

  template <class Held> std::cv_status until(Held &held, Time due) {
    bool notified = mayfly::wait(due, this, [&] { held.unlock(); });
    held.lock();
    return notified ? std::cv_status::no_timeout : std::cv_status::timeout;
  }
  template <class Held, class Test> bool until(Held &held, Time due, Test test) {
    while (!test()) {
      if (until(held, due) == std::cv_status::timeout) return test();
    }
    return true;
  }

  template <class Held, class... Test> void wait(Held &held, Test... test) { until(held, never, test...); }
  template <class Held, class Length, class... Test> auto wait_for(Held &held, Length length, Test... test) { return until(held, after(length), test...); }
  template <class Held, class Point, class... Test> auto wait_until(Held &held, Point at, Test... test) { return wait_for(held, at - Point::clock::now(), test...); }

#ifdef __cpp_lib_jthread
  template <class Held, class Test> bool until(Held &held, std::stop_token stop, Time due, Test test) {
    std::stop_callback stopping(stop, [this] { notify_all(); });
    until(held, due, [&] { return stop.stop_requested() || test(); });
    return test();
  }
  template <class Held, class Test> bool wait(Held &held, std::stop_token stop, Test test) { return until(held, stop, never, test); }
  template <class Held, class Length, class Test> bool wait_for(Held &held, std::stop_token stop, Length length, Test test) { return until(held, stop, after(length), test); }
  template <class Held, class Point, class Test> bool wait_until(Held &held, std::stop_token stop, Point at, Test test) { return wait_for(held, stop, at - Point::clock::now(), test); }
#endif
};
}

inline std::time_t faked_time(std::time_t *out) {
  std::time_t now = (mayfly::start + mayfly::elapsed) / mayfly::second;
  return out ? *out = now : now;
}

inline int faked_clock_gettime(clockid_t clock, timespec *out) {
  mayfly::Time now = (clock == CLOCK_REALTIME ? mayfly::start : mayfly::uptime) + mayfly::elapsed;
  out->tv_sec = now / mayfly::second, out->tv_nsec = now % mayfly::second;
  return 0;
}

inline int faked_gettimeofday(timeval *out, void *) {
  out->tv_sec = faked_time(nullptr), out->tv_usec = mayfly::elapsed % mayfly::second / 1000;
  return 0;
}

inline int faked_usleep(long long length) { return mayfly::wait(mayfly::after(std::chrono::microseconds(length)), nullptr, [] {}); }
inline int faked_sleep(unsigned length) { return faked_usleep(length * 1'000'000LL); }

inline int faked_pthread_create(pthread_t *thread, const pthread_attr_t *settings, void *(*work)(void *), void *argument) {
  using Start = std::function<void *()>;
  auto *start = new Start([run = mayfly::counted(work), argument]() mutable { return run(argument); });
  return pthread_create(thread, settings, [](void *start) { return (*static_cast<Start *>(start))(); }, start);
}

namespace std {
using ::faked_time;
using faked_thread = mayfly::Thread<thread>;
#ifdef __cpp_lib_jthread
using faked_jthread = mayfly::Thread<jthread>;
#endif
using faked_condition_variable = mayfly::Condition;
using faked_condition_variable_any = mayfly::Condition;

template <class Work, class... Arguments> auto faked_async(launch policy, Work work, Arguments... arguments) {
  if (policy == launch::deferred) return async(policy, std::move(work), std::move(arguments)...);
  return async(launch::async, mayfly::counted(std::move(work)), std::move(arguments)...);
}
template <class Work, class... Arguments> auto faked_async(Work work, Arguments... arguments) {
  return faked_async(launch::async, std::move(work), std::move(arguments)...);
}

namespace chrono {
using faked_steady_clock = mayfly::Clock<mayfly::uptime>;
using faked_system_clock = mayfly::Clock<mayfly::start>;
// Each library makes this one of the other two, and a cache may rely on which.
using faked_high_resolution_clock = conditional_t<is_same_v<high_resolution_clock, system_clock>, faked_system_clock, faked_steady_clock>;
}

namespace this_thread {
template <class Length> void faked_sleep_for(Length length) { mayfly::wait(mayfly::after(length), nullptr, [] {}); }
template <class Point> void faked_sleep_until(Point at) { faked_sleep_for(at - Point::clock::now()); }
}
}
