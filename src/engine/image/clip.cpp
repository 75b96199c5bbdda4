#include "engine/image/clip.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/image/png.hpp"
#include "engine/platform/child_process.hpp"
#include "engine/platform/file_roles.hpp"
#include "engine/platform/parallel.hpp"

#include <array>
#include <optional>

namespace framelab {
namespace {

using Words = std::vector<std::string>;

/// Marks the numbered PNGs that a later clip may replace.
constexpr const char* maker_of_frames = "framelab record";

/// The start of what a program writes to `pipe`, once it has ended.
std::string complaints_from(const Descriptor& pipe) {
    std::string text;
    std::array<char, 1000> block{};
    while (const std::size_t count = pipe.read(std::as_writable_bytes(std::span(block)))) {
        text.append(block.data(), text.empty() ? count : 0);
    }
    return join(split(trim(text), '\n'), "; ");
}

/// Runs ffmpeg with the clip's pictures on its standard input, and `arguments` after that input.
void feed_ffmpeg(const Clip& clip, std::int64_t stride, const std::string& arguments_before_files, const Words& files) {
    Words command = split(fmt::format("ffmpeg -nostdin -hide_banner -loglevel error -y -f rawvideo -pixel_format rgb0 "
                                      "-video_size {}x{} -framerate {} -i pipe:0",
                                      clip.size.width, clip.size.height, clip.rate.value),
                          ' ');
    // The last file is the output, and the others are PNG inputs. "file:" keeps a name from being read as a protocol,
    // and the pipe formats keep a %d in it from being read as a pattern.
    for (const std::string& file : std::span(files).first(files.size() - 1)) {
        command.insert(command.end(), {"-f", "png_pipe", "-i", "file:" + file});
    }
    for (const std::string& word : split(arguments_before_files, ' ')) {
        command.push_back(word);
    }
    command.push_back("file:" + files.back());

    Pipe pipe = make_pipe();
    Pipe errors = make_pipe();
    std::future<std::string> complaints; // Before ffmpeg, so that it is waited for after ffmpeg is killed.
    std::optional<ChildProcess> ffmpeg =
        ChildProcess::spawn(command, {.input = pipe.read_end.get(), .error = errors.write_end.get()});
    if (!ffmpeg) {
        fail("video needs the ffmpeg program in a folder on the PATH; install it, or give -o a folder for PNGs");
    }
    pipe.read_end.close();
    errors.write_end.close();
    complaints = start_task([&] { return complaints_from(errors.read_end); });
    const auto finish = [&](bool took_all) {
        pipe.write_end.close();
        const int status = ffmpeg->wait();
        if (ChildProcess::was_killed(status)) {
            fail("ffmpeg was killed by signal {}, as happens when memory runs out", status - 128);
        }
        // It is told to speak only of errors. Version 5.1 does so, and yet exits with 0, when only its last write
        // fails.
        if (const std::string said = complaints.get(); status != 0 || !said.empty() || !took_all) {
            fail("ffmpeg failed: {}", said.empty() ? fmt::format("its exit status is {}", status) : said);
        }
    };
    clip.play(stride, [&](const Image& picture) {
        if (!pipe.write_end.write(std::as_bytes(std::span(picture.pixels)))) {
            finish(false);
        }
    });
    finish(true);
}

void write_video(const Clip& clip, const Path& path, ClipFormat format) {
    OutputFile file(path);
    if (format == ClipFormat::gif) {
        // A palette from a first pass over a few pictures: in one pass, ffmpeg would hold them all.
        const TempFile scratch = scratch_folder();
        const std::string palette = (scratch.path() / "palette.png").string();
        feed_ffmpeg(clip, clip.pictures / 12 + 1, "-vf palettegen -c:v png -f image2pipe", {palette});
        feed_ffmpeg(clip, 1, "-lavfi paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif",
                    {palette, file.temp_path().string()});
    } else {
        // Players want 4:2:0, which needs even sides. The tags say that the values are sRGB's.
        const std::string colours =
            "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,"
            "setparams=color_primaries=bt709:color_trc=iec61966-2-1:colorspace=bt709:range=tv "
            "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv ";
        // For MP4, ffmpeg takes libx264 where it has that. -q:v is the quality of the encoder that it takes otherwise.
        feed_ffmpeg(clip, 1,
                    colours + (format == ClipFormat::mp4 ? "-crf 16 -preset veryfast -q:v 2 -movflags +faststart -f mp4"
                                                         : "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -f webm"),
                    {file.temp_path().string()});
    }
    file.commit();
}

void write_folder(const Clip& clip, const Path& path) {
    const Path folder = path.has_filename() ? path : path.parent_path();
    const bool exists = std::filesystem::is_directory(folder);
    if (!exists && std::filesystem::exists(folder)) {
        fail("{}: is a file, not a folder", folder.string());
    }
    TempFile temp = with_context(folder.string(),
                                 [&] { return TempFile(exists ? folder / "frames" : folder, TempFile::Kind::folder); });
    const auto name_of = [&](std::int64_t index) {
        return fmt::format("frame-{:0{}}.png", index, std::max<std::size_t>(6, std::to_string(clip.pictures).size()));
    };
    if (std::filesystem::exists(folder / name_of(clip.pictures))) {
        fail("{}: holds a longer clip, whose end would be left after this one; empty it, or name another folder",
             folder.string());
    }
    for (std::int64_t i = 0; exists && i < clip.pictures; ++i) {
        if (std::filesystem::exists(folder / name_of(i))) {
            check_not_input(folder / name_of(i));
            if (!is_png_made_by(InputFile(folder / name_of(i)).bytes(), maker_of_frames)) {
                fail("{}: is not from `framelab record`, and would be lost; move it, or name another folder",
                     (folder / name_of(i)).string());
            }
        }
    }
    std::int64_t count = 0;
    clip.play(1, [&](const Image& picture) {
        OutputFile file(temp.path() / name_of(count++));
        file.write(encode_png(picture, maker_of_frames));
        file.commit();
    });
    if (!exists) {
        if (!temp.rename_to(folder)) {
            fail("{}: cannot be written: {}", folder.string(), system_cause());
        }
        return;
    }
    for (std::int64_t i = 0; i < count; ++i) {
        std::filesystem::rename(temp.path() / name_of(i), folder / name_of(i));
    }
}

} // namespace

ClipFormat clip_format_of(const Path& path) {
    const std::string extension = extension_of(path);
    if (path.empty()) {
        fail("-o: the name is empty");
    }
    if (std::error_code missing; extension.empty() || is_directory(path, missing)) {
        return ClipFormat::folder;
    }
    for (const auto& [ending, format] :
         {std::pair(".mp4", ClipFormat::mp4), {".webm", ClipFormat::webm}, {".gif", ClipFormat::gif}}) {
        if (extension == ending) {
            return format;
        }
    }
    fail("-o {}: expected a .mp4, .webm or .gif file, or a folder for PNGs, whose name has no dot or ends in /",
         path.string());
}

Hertz clip_rate(ClipFormat format, Hertz wanted) {
    // Players stretch a GIF's delays that are shorter than 20 ms.
    return {format == ClipFormat::gif ? std::min(wanted.value, 50.0) : wanted.value};
}

void check_clip_length(std::int64_t pictures) {
    if (pictures > limits::max_clip_pictures) {
        fail("the clip would have {} pictures, and the limit is {}; lower --time or --video-fps, or raise --playback",
             with_commas(pictures), with_commas(limits::max_clip_pictures));
    }
}

void write_clip(const Clip& clip, const Path& path) {
    if (const ClipFormat format = clip_format_of(path); format == ClipFormat::folder) {
        write_folder(clip, path);
    } else {
        write_video(clip, path, format);
    }
}

} // namespace framelab
