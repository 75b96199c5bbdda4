#pragma once

#include <memory>

namespace framelab {

/// Owns an object of a class derived from `Base`, and copies it when it is copied. `Base` has a virtual `clone`.
template <typename Base>
class Cloned {
public:
    Cloned() = default;
    explicit Cloned(std::unique_ptr<Base> object) : object_(std::move(object)) {}
    Cloned(const Cloned& other) : object_(other.object_ ? other.object_->clone() : nullptr) {}
    Cloned(Cloned&&) noexcept = default;
    Cloned& operator=(Cloned other) noexcept {
        object_ = std::move(other.object_);
        return *this;
    }
    ~Cloned() = default;

    Base* operator->() { return object_.get(); }
    const Base* operator->() const { return object_.get(); }
    const Base& operator*() const { return *object_; }

private:
    std::unique_ptr<Base> object_;
};

} // namespace framelab
