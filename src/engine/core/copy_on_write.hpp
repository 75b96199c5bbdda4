#pragma once

#include <cstddef>
#include <map>
#include <memory>

namespace framelab {

/// A value that its copies share until one of them changes it.
template <typename Value>
class CopyOnWrite {
public:
    explicit CopyOnWrite(Value value = {}) : value_(std::make_shared<Value>(std::move(value))) {}

    [[nodiscard]] const Value* get() const { return value_.get(); }
    const Value* operator->() const { return get(); }
    [[nodiscard]] Value& edit() {
        if (value_.use_count() > 1) {
            value_ = std::make_shared<Value>(*value_);
        }
        return *value_;
    }

private:
    std::shared_ptr<Value> value_;
};

/// The bytes of each large part of some values, by its address, so that a part which they share counts once.
using Footprint = std::map<const void*, std::size_t>;

} // namespace framelab
