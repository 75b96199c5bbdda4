// Reading the variables of sandboxed code after each frame.
#pragma once

#include <deque>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

struct lua_State;

namespace framelab::code {

constexpr std::size_t max_state_entries = 20'000;
constexpr std::size_t max_watched = 1000; ///< values that change

/// The value of a variable that does not exist in a frame.
constexpr double absent = std::numeric_limits<double>::lowest();

enum class ValueType { number, length, boolean, word };

/// A variable's name, without the sign of a length.
[[nodiscard]] inline std::string path_of(const std::string& name) {
    return name.substr(name.starts_with('#') ? 1 : 0);
}

/// Finds all the state that lasts between frames: globals, the locals that functions keep, and all that those hold.
/// Each place keeps its index from frame to frame and from run to run.
class Watcher {
public:
    struct Place {
        std::string name{}; ///< "x", "ship.x", "shots.1.x"; "#shots" for the length of a list
        ValueType type = ValueType::number;
        bool is_ignored = false;
        std::map<std::string, std::size_t, std::less<>> fields{};
        std::vector<std::size_t> items{};
        std::optional<std::size_t> length{}; ///< the place of its length
        std::size_t items_watched = 0;
    };
    /// A change to make to a number, or to a boolean, which is turned over.
    struct Nudge {
        std::size_t place;
        double amount;
    };

    /// A table is watched under one of its names. The variable that is `wanted` is watched under that name too.
    explicit Watcher(std::vector<std::string> ignored, const std::string& wanted = {})
        : ignored_(std::move(ignored)), wanted_(path_of(wanted) + '.'), places_(1) {}

    /// The value at each place, from a state that has its globals on top of the stack.
    const std::vector<double>& read(lua_State* lua, std::optional<Nudge> nudge = {});

    [[nodiscard]] const std::deque<Place>& places() const { return places_; }
    [[nodiscard]] std::vector<std::string> names() const; ///< of the places
    /// A word's value is its index here.
    [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

private:
    std::size_t add_place(std::string name);
    std::size_t field_of(std::size_t owner, std::string_view key);
    std::size_t item_of(std::size_t owner, std::size_t index);
    void read_table(int table, std::size_t place);
    void read_upvalues(int function);
    /// Reads the value on top of the stack. True if it has been replaced by a nudged one.
    bool read_plain_value(std::size_t place);
    void set(std::size_t place, double value, ValueType type);
    /// A table or a function on the stack waits there for its turn, unless it has been seen.
    void queue(int index, std::size_t place);

    std::vector<std::string> ignored_;
    std::string wanted_;
    std::deque<Place> places_; ///< the first is the table of globals
    std::vector<std::string> words_;
    std::map<std::string, std::size_t, std::less<>> word_indices_;
    std::vector<double> values_;

    // During one reading.
    lua_State* lua_ = nullptr;
    std::optional<Nudge> nudge_;
    std::vector<std::pair<int, std::size_t>> queued_; ///< a place on the stack, and the place that it stands for
    std::unordered_set<const void*> seen_;
    std::vector<bool> is_taken_;
    std::size_t entries_ = 0;
};

} // namespace framelab::code
