#pragma once

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/time.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace framelab {

/// Writes values into a place in a JSON tree, or reads them back, so that one description of a type serves both ways.
///
/// What is read comes from a file. So a number must be small enough to compute with safely, and anything else throws.
class Archive {
public:
    enum class Direction { write, read };

    Archive(Json& node, Direction direction) : node_(node), direction_(direction) {}

    [[nodiscard]] bool is_reading() const { return direction_ == Direction::read; }
    /// Whether there is a member that older files lack. Always true while writing.
    [[nodiscard]] bool has(const char* key) const {
        return !is_reading() || (node_.contains(key) && !node_[key].is_null());
    }
    [[nodiscard]] bool has_item(std::size_t index) const { return !is_reading() || index < node_.size(); }

    [[nodiscard]] Archive operator[](const char* key) const {
        return {is_reading() ? node_.at(key) : node_[key], direction_};
    }
    [[nodiscard]] Archive item(std::size_t index) const {
        return {is_reading() ? node_.at(index) : node_[index], direction_};
    }

    void value(double& number, double limit = 1e15) const;
    void value(std::int64_t& count, double limit = 1e15) const;
    void value(Duration& time) const;
    void value(bool& flag) const;

    template <typename Enum>
    void choice(Enum& choice, Enum last) const {
        auto index = static_cast<std::int64_t>(choice);
        value(index, static_cast<double>(last));
        choice = static_cast<Enum>(std::abs(index));
    }

    /// Writes or reads values as the first items of an array.
    template <typename... Values>
    void values(Values&... all) const {
        std::size_t index = 0;
        (item(index++).value(all), ...);
    }

    /// Calls `describe(archive, item)` for each item. A list that can grow takes the stored length.
    template <typename List, typename Describe>
    void list(List& items, const Describe& describe) const {
        if (!is_reading()) {
            node_ = Json::array();
        } else if constexpr (requires { items.resize(0); }) {
            items.resize(node_.size());
        }
        for (std::size_t index = 0; auto& each : items) {
            describe(item(index++), each);
        }
    }

private:
    Json& node_;
    Direction direction_;
};

/// Turns the JSON library's exceptions into errors, with its words but without their names.
template <typename Work>
auto reading_json(std::string_view part, const Work& work) {
    try {
        return work();
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        fail("its settings are damaged, in {}: {}", part, cause.substr(cause.find("] ") + 2));
    }
}

} // namespace framelab
