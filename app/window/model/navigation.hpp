#pragma once

#include "window/model/workspace.hpp"

// The ways in which a user goes somewhere else. Each works out what to open or change, and hands that to the workspace.

namespace framelab {

/// Shows a scene as it was left.
void choose_scene(Workspace& workspace, const Scene& scene);
/// Shows a preset, or with none, the scene's defaults.
void choose_preset(Workspace& workspace, const Preset* preset);
/// The preset that these settings still are, if there is one.
[[nodiscard]] const Preset* matching_preset(const Scene& scene, const Settings& settings);
/// The caps that have a button, from the lowest. 0 is no cap.
[[nodiscard]] std::vector<double> cap_steps(const Monitor& monitor);
/// Sets the cap to the next of those above the present one, or below it.
void step_cap(Workspace& workspace, bool upward);
void reset_camera(Workspace& workspace);
/// Takes what a control has made of the settings. Another lesson brings its own code, and a removed file takes its
/// away.
void edit_settings(Workspace& workspace, Settings settings);
/// Shows a version of the lesson's code that was typed earlier.
void take_offered_code(Workspace& workspace);
void restart(Workspace& workspace);
void press_scene_key(Workspace& workspace, const SceneKey& key);
void hitch_now(Workspace& workspace);
void set_presenting(Workspace& workspace, bool on);
void loop_range(Workspace& workspace, TimeRange range);

/// Opens a dropped file as whatever it is.
void open_file(Workspace& workspace, const Path& path);
/// Sets a path, or adds the file to a list.
void give_file(Workspace& workspace, const Scene& scene, const Setting& row, const Path& path);

void toggle_compare(Workspace& workspace);
/// Shows a picture on one side, and goes on to edit the other. With no picture, the side shows its run again.
void compare_picture(Workspace& workspace, std::size_t side, std::shared_ptr<const PictureFile> picture);

} // namespace framelab
