#include "focus/focus_operator.hpp"

#include <cmath>

namespace framelab {
namespace {

class SineFocus final : public FocusOperator {
public:
    [[nodiscard]] double focus(double run) const override { return 0.5 + 0.5 * std::sin(run); }
};

class StillFocus final : public FocusOperator {
public:
    explicit StillFocus(double position) : position_(position) {}
    [[nodiscard]] double focus(double /*run*/) const override { return position_; }

private:
    double position_;
};

} // namespace

std::unique_ptr<FocusOperator> make_focus_operator(std::optional<double> position) {
    if (position) {
        return std::make_unique<StillFocus>(*position);
    }
    return std::make_unique<SineFocus>();
}

} // namespace framelab
