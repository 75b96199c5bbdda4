#pragma once

#include "core/time.hpp"
#include "script/code.hpp"

#include <functional>

struct lua_State;

namespace framelab {

/// Runs a stranger's code, within limits on its memory, instructions and time. Every fault is a CodeError.
class Sandbox {
public:
    /// Runs the code's top level. Refuses code with no `update`.
    explicit Sandbox(const Code& code);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    /// Runs the top level again, with new globals.
    void restart();
    void update(Duration dt);

    /// Refuses a name that is no global number.
    [[nodiscard]] double number(const std::string& global);
    void set(const std::string& global, double value);
    /// Each global number, also inside tables: "x", "ship.x", "shots.1.x".
    void visit_numbers(const std::function<void(const std::string&, double)>& visit);

    struct Meter;

private:
    /// Calls the function that lies under `arguments` on the stack.
    void call(int arguments, int results = 0);
    /// Does what may allocate, so that running out of memory is an error like any other.
    template <typename Work>
    void guarded(Work work);

    std::string name_;
    std::unique_ptr<Meter> meter_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
};

} // namespace framelab
