#include "modules/code/script/sandbox.hpp"

#include "engine/core/limits.hpp"
#include "engine/platform/clock.hpp"
#include "modules/code/script/foreign_code.hpp"
#include "modules/code/script/key_order.hpp"
#include "modules/code/script/library.hpp"

#include <lua.hpp>

#include <cstdlib>

// Lua leaves a function by longjmp, so nothing that it calls here may hold an object with a destructor.

namespace framelab::code {

/// What code has used and has left. Each frame earns more, so that a long run is not taken for an endless loop.
struct Sandbox::Meter {
    static constexpr int counted_every = 100;

    std::size_t bytes = 0;
    std::uint64_t blocks_made = 0;
    std::int64_t random_draws = 0;
    std::int64_t instructions_run = 0;
    std::int64_t instructions = 30'000'000;
    /// One instruction can be slow, as when it joins two long strings.
    Duration time = 1500ms;
    int line = 0;
    Duration sampled_at{};
    Duration cpu_at_sample{};

    void earn_frame() {
        instructions = std::min<std::int64_t>(instructions + 100'000, Meter().instructions);
        time = std::min<Duration>(time + 1ms, Meter().time);
    }

    /// The processor time used since the last sample, so that a suspended or starved process pays nothing. That clock
    /// is slow to read, so this gives zero until a few milliseconds have passed.
    Duration sample() {
        const Duration now = SystemClock().now();
        if (now - sampled_at < 2ms) {
            return {};
        }
        sampled_at = now;
        const Duration before = std::exchange(cpu_at_sample, thread_cpu_time());
        return cpu_at_sample - before;
    }
};

namespace {

/// What stays at the bottom of Lua's stack.
enum Slot { handler = 1, fallback, reseeder, chunk, globals };

Sandbox::Meter& meter_of(lua_State* lua) {
    void* meter = nullptr;
    lua_getallocf(lua, &meter);
    return *static_cast<Sandbox::Meter*>(meter);
}

void* allocate(void* meter, void* block, std::size_t old_size, std::size_t size) {
    std::size_t& bytes = static_cast<Sandbox::Meter*>(meter)->bytes;
    const std::size_t others = bytes - (block != nullptr ? old_size : 0);
    if (size > max_code_memory - others) {
        return nullptr;
    }
    bytes = others + size;
    BlockHeader* old_header = block != nullptr ? static_cast<BlockHeader*>(block) - 1 : nullptr;
    if (size == 0) {
        std::free(old_header);
        return nullptr;
    }
    auto* header = static_cast<BlockHeader*>(std::realloc(old_header, sizeof(BlockHeader) + size));
    if (header != nullptr && block == nullptr) {
        header->serial = ++static_cast<Sandbox::Meter*>(meter)->blocks_made;
    }
    return header != nullptr ? header + 1 : nullptr;
}

/// Notes the innermost line that is the user's own. As the handler of errors, it passes the message on.
int note_line(lua_State* lua) {
    lua_Debug level;
    for (int depth = 0; depth < 8 && lua_getstack(lua, depth, &level) != 0; ++depth) {
        if (lua_getinfo(lua, "Sl", &level) != 0 && level.source == Sandbox::chunk_name) {
            meter_of(lua).line = level.currentline;
            break;
        }
    }
    return 1;
}

void count(lua_State* lua, lua_Debug* /*where*/) {
    Sandbox::Meter& meter = meter_of(lua);
    note_line(lua);
    meter.instructions -= Sandbox::Meter::counted_every;
    meter.instructions_run += Sandbox::Meter::counted_every;
    meter.time -= meter.sample();
    if (meter.instructions < 0 || meter.time < 0ns) {
        lua_sethook(lua, count, LUA_MASKCOUNT, 1); // A __close handler gets no further.
        lua_pushliteral(lua, "it runs past the limit of instructions; is there an endless loop?");
        lua_error(lua);
    }
}

int float32(lua_State* lua) {
    lua_pushnumber(lua, static_cast<float>(luaL_checknumber(lua, 1)));
    return 1;
}

int note_draw(lua_State* lua) {
    ++meter_of(lua).random_draws;
    return 0;
}

/// Returns the metatable by which globals fall back on the library, and the function that reseeds it.
int open_library(lua_State* lua) {
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    lua_newtable(lua);
    luaL_loadbufferx(lua, sandbox_library.data(), sandbox_library.size(), "=library", "t");
    for (const lua_CFunction function : {float32, next_in_order, keys_in_order, note_draw}) {
        lua_pushcfunction(lua, function);
    }
    lua_call(lua, 4, 2);
    lua_insert(lua, -2);
    lua_setfield(lua, -3, "__index");
    return 2;
}

/// "code:4: cause" as its line and its cause.
std::pair<int, std::string> split_message(const std::string& message) {
    const std::size_t cause = message.find(": ");
    if (cause == std::string::npos || !(message.starts_with("code:") || message.starts_with("library:"))) {
        return {0, message};
    }
    return {message.starts_with("code:") ? static_cast<int>(std::strtol(&message[5], nullptr, 10)) : 0,
            message.substr(cause + 2)};
}

} // namespace

template <typename Work>
void Sandbox::guarded(Work work) {
    lua_pushcfunction(lua_.get(), [](lua_State* lua) {
        (*static_cast<Work*>(lua_touserdata(lua, 2)))(lua);
        return 1;
    });
    lua_pushvalue(lua_.get(), globals);
    lua_pushlightuserdata(lua_.get(), &work);
    call(2, 1);
}

Sandbox::Sandbox(const Code& code)
    : code_(code), meter_(std::make_unique<Meter>()), lua_(lua_newstate(allocate, meter_.get()), lua_close) {
    if (code.text.size() > limits::max_code_bytes) {
        throw CodeError(code_.name, 0, fmt::format("is over the limit of {} bytes of code", limits::max_code_bytes));
    }
    lua_State* lua = lua_.get();
    lua_checkstack(lua, 64);
    lua_pushcfunction(lua, note_line);
    lua_pushcfunction(lua, open_library);
    call(0, 2);
    if (luaL_loadbufferx(lua, code.text.data(), code.text.size(), chunk_name.data(), "t") != LUA_OK) {
        const auto [line, cause] = split_message(lua_tostring(lua, -1));
        refuse(line, cause, true);
    }
    lua_pushnil(lua);
    lua_sethook(lua, count, LUA_MASKCOUNT, Meter::counted_every);
    restart();
}

Sandbox::~Sandbox() = default;

void Sandbox::call(int arguments, int results) {
    lua_State* lua = lua_.get();
    meter_->sample(); // The time between calls is not the code's.
    const int status = lua_pcall(lua, arguments, results, handler);
    meter_->time -= meter_->sample();
    if (status == LUA_ERRMEM) {
        throw CodeError(code_.name, std::max(meter_->line, 1),
                        fmt::format("it needs more memory than the limit of {} MB", max_code_memory >> 20));
    }
    if (status != LUA_OK) {
        const std::string message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "it raised an error";
        refuse(meter_->line, split_message(message).second.substr(0, 200));
    }
}

void Sandbox::restart() {
    lua_State* lua = lua_.get();
    guarded([](lua_State* state) { lua_newtable(state); });
    lua_pushvalue(lua, fallback);
    lua_setmetatable(lua, -2);
    lua_copy(lua, -1, globals);
    lua_setupvalue(lua, chunk, 1);
    lua_pushvalue(lua, chunk);
    call(0);
    guarded([](lua_State* state) { lua_getfield(state, 1, "update"); });
    if (!lua_isfunction(lua, -1)) {
        refuse(0, "has no update: write a global `function update(dt)`, which is called once a frame");
    }
    lua_pop(lua, 1);
}

void Sandbox::update(Duration dt) {
    meter_->earn_frame();
    guarded([dt](lua_State* state) {
        lua_getfield(state, 1, "update");
        lua_pushnumber(state, in_seconds(dt));
        lua_call(state, 1, 1);
    });
    lua_pop(lua_.get(), 1);
}

double Sandbox::number(const std::string& global) {
    guarded([name = global.c_str()](lua_State* state) { lua_getfield(state, 1, name); });
    if (lua_type(lua_.get(), -1) != LUA_TNUMBER) {
        throw CodeError(
            code_.name, 0,
            fmt::format("has no global number `{}`, which this lesson reads; it must not be `local`", global));
    }
    const double value = lua_tonumber(lua_.get(), -1);
    lua_pop(lua_.get(), 1);
    return value;
}

void Sandbox::set(const std::string& global, double value) {
    guarded([name = global.c_str(), value](lua_State* state) {
        lua_pushnumber(state, value);
        lua_setfield(state, 1, name);
    });
    lua_pop(lua_.get(), 1);
}

void Sandbox::reseed(std::int64_t seed) {
    lua_pushvalue(lua_.get(), reseeder);
    lua_pushinteger(lua_.get(), seed);
    call(1);
}

void Sandbox::inspect(const std::function<void(lua_State*)>& look) {
    meter_->sample();
    look(lua_.get());
    lua_settop(lua_.get(), globals);
    // A table can be made slow to walk. Only a part counts, so that a slow machine can still watch a large tile map.
    meter_->time -= meter_->sample() / 4;
    if (meter_->time < 0ns) {
        fail("it takes too long to watch; leave large tables out with --ignore NAME");
    }
}

std::int64_t Sandbox::random_draws() const {
    return meter_->random_draws;
}

std::int64_t Sandbox::instructions_run() const {
    return meter_->instructions_run;
}

void Sandbox::refuse(int line, const std::string& cause, bool is_syntax) const {
    std::string advice = is_syntax ? advice_on_syntax(code_, line) : advice_on_engine(code_, cause);
    advice = advice.empty() ? advice_on_library(cause) : advice;
    throw CodeError(code_.name, line, advice.empty() ? cause : fmt::format("{} ({})", advice, cause));
}

} // namespace framelab::code
