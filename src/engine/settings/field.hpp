// How a setting's value gets into a member of a plain struct.
#pragma once

#include "engine/core/size.hpp"
#include "engine/core/time.hpp"

#include <any>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace framelab {

/// A parsed value. `text` parses back to the same value; a list has `items`, and each of those has one for each part.
struct Value {
    std::string text{};
    double number = 0; ///< of a choice, its index
    std::vector<Value> items{};
    bool is_word = false;              ///< a word that stands in place of a number, such as "auto"
    Duration unit_of_time = 1s;        ///< what `number` counts, if it is a time
    std::optional<double> unclamped{}; ///< what was given, where that was pulled into range

    bool operator==(const Value& other) const { return text == other.text && items == other.items; }
};

// One for each type that a field may have. An enum's values are in the order of its row's choices.

template <typename Number>
requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
void read_value(const Value& value, Number& field) {
    field = static_cast<Number>(static_cast<std::conditional_t<std::is_enum_v<Number>, int, double>>(value.number));
}
inline void read_value(const Value& value, std::string& field) {
    field = value.text;
}
inline void read_value(const Value& value, Duration& field) {
    field = scaled(value.unit_of_time, value.number);
}
inline void read_value(const Value& value, Hertz& field) {
    field = {value.number};
}
inline void read_value(const Value& value, Size& field) {
    read_value(value.items[0], field.width);
    read_value(value.items[1], field.height);
}
inline void read_value(const Value& value, Rect& field) {
    for (std::size_t i = 0; int* part : {&field.x, &field.y, &field.width, &field.height}) {
        read_value(value.items[i++], *part);
    }
}
inline void read_value(const Value& value, Episode& field) {
    read_value(value.items[0], field.at);
    read_value(value.items[1], field.length);
}
template <typename Inner>
void read_value(const Value& value, std::optional<Inner>& field) {
    field.reset();
    if (!value.is_word) {
        read_value(value, field.emplace());
    }
}
template <typename Item>
void read_value(const Value& value, std::vector<Item>& field) {
    field.resize(value.items.size());
    for (std::size_t i = 0; i < field.size(); ++i) {
        const Value& item = value.items[i];
        read_value(item.items.size() == 1 ? item.items[0] : item, field[i]);
    }
}

/// The member of a plain struct as which a setting is read: `&Options::speed`.
class Field {
public:
    Field() = default;
    template <typename Options, typename Type>
    Field(Type Options::*member)
        : member_(member), owner_(&typeid(Options)), read_([member](const Value& value, void* options) {
              read_value(value, static_cast<Options*>(options)->*member);
          }) {}

    template <typename Options, typename Type>
    [[nodiscard]] bool is(Type Options::*member) const {
        const auto* own = std::any_cast<Type Options::*>(&member_);
        return own != nullptr && *own == member;
    }

    [[nodiscard]] bool is_set() const { return owner_ != nullptr; }

    /// Does nothing to a struct that this is no member of.
    template <typename Options>
    void read(const Value& value, Options& options) const {
        if (is_set() && *owner_ == typeid(Options)) {
            read_(value, &options);
        }
    }

private:
    std::any member_;
    const std::type_info* owner_ = nullptr;
    std::function<void(const Value&, void*)> read_;
};

} // namespace framelab
