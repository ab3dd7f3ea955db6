#include "ui/session.hpp"

#include "core/custom/code.hpp"
#include "core/filters/convolve.hpp"
#include "core/text/preset.hpp"
#include "core/text/text_file.hpp"
#include "ui/grid/grid.hpp"
#include "ui/grid/grid_panels.hpp"
#include "ui/model/files.hpp"
#include "ui/model/preview.hpp"

namespace filterdeck {
namespace {

bool is_preset(const std::string& path) {
    return extension_of(path) == preset_extension;
}

bool is_code(const std::string& path) {
    return extension_of(path) == ".cu";
}

bool is_kernel(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".txt" || extension == ".csv" || extension == ".tsv";
}

}  // namespace

void Session::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        notices.post(Tone::error, error.what());
    }
}

void Session::open(const std::string& input) {
    if (is_preset(input)) {
        document.replace(load_preset(input));
    } else if (is_code(input)) {
        Filter filter(find_filter_type("custom"));
        set_code(filter, load_code(input));
        document.append(std::move(filter));
    } else if (is_kernel(input)) {
        take_kernel(load_kernel(input));
    } else if (!cameras.playing || (input != status.input && input != cameras.playing->device.input)) {
        player.open(input, [&opener = host, input] { return opener.open(input, {}); });
    }
}

void Session::open_all(const std::vector<std::string>& paths) {
    std::vector<Player::Opener> inputs;
    for (const std::string& path : paths) {
        if (is_preset(path) || is_kernel(path) || is_code(path)) {
            attempt([&] { open(path); });
        } else {
            inputs.push_back({path, [&opener = host, path] { return opener.open(path, {}); }});
        }
    }
    if (inputs.size() == 1) open(inputs.front().input);
    if (inputs.size() < 2) return;
    check_selection_is_free(*this);
    grid.open_all(std::move(inputs));
    grid.show_all(view);
    change_transport([](Transport& transport) { transport.playing = true; });
}

void Session::open_camera(const std::string& input, const CameraMode& mode) {
    if (cameras.playing && cameras.playing->device.input == input) return status.camera->set_mode(mode);
    const ModeWish wish{mode.format, mode.size, mode.frame_rate};
    player.open(input, [&opener = host, input, wish] { return opener.open(input, wish); });
}

void Session::ask_file_for(int id, const std::string& title,
                           const std::function<void(Filter&, const std::string&)>& change) {
    const auto on_chosen = [this, id, change](const std::string& path) {
        if (const std::optional<int> index = document.index_of(id)) change(document.cards()[*index].filter, path);
    };
    attempt([&] { file_dialog.ask({title, false, folder_of(status.input), on_chosen}); });
}

void Session::take_kernel(const WrittenKernel& kernel) {
    const std::optional<int> index = document.selected();
    if (index && has_kernel(document.cards()[*index].filter)) {
        set_kernel(document.cards()[*index].filter, kernel);
        return;
    }
    Filter filter(find_filter_type("convolve"));
    set_kernel(filter, kernel);
    document.append(std::move(filter));
}

void Session::change_transport(const std::function<void(Transport&)>& change) {
    status.transport = player.status().transport;
    change(status.transport);
    player.set_transport(status.transport);
}

bool Session::shows_original() const {
    return view.original_held && picture.reference && picture.look->reference->empty();
}

}  // namespace filterdeck
