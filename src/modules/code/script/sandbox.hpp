#pragma once

#include "engine/core/time.hpp"
#include "engine/run/code.hpp"

#include <functional>

struct lua_State;

namespace framelab::code {

constexpr std::size_t max_code_memory = std::size_t{16} << 20;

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
    /// From now on, `math.random` gives another sequence.
    void reseed(std::int64_t seed);
    /// Lets `look` read the state, with the globals on top of the stack. It must not call or allocate anything in Lua.
    void inspect(const std::function<void(lua_State*)>& look);

    [[nodiscard]] std::int64_t random_draws() const;
    [[nodiscard]] std::int64_t instructions_run() const;

    /// What Lua calls the source of the user's own functions.
    static constexpr std::string_view chunk_name = "=code";
    struct Meter;

private:
    /// Calls the function that lies under `arguments` on the stack.
    void call(int arguments, int results = 0);
    /// Does what may allocate, so that running out of memory is an error like any other.
    template <typename Work>
    void guarded(Work work);

    [[noreturn]] void refuse(int line, const std::string& cause, bool is_syntax = false) const;

    Code code_;
    std::unique_ptr<Meter> meter_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
};

} // namespace framelab::code
