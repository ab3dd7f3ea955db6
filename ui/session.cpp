#include "ui/session.hpp"

#include "core/filters/convolve.hpp"
#include "core/text/preset.hpp"
#include "core/text/text_file.hpp"
#include "ui/model/files.hpp"
#include "ui/model/preview.hpp"

namespace filterdeck {

void Session::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        notices.post(Tone::error, error.what());
    }
}

void Session::open(const std::string& input) {
    const std::string extension = extension_of(input);
    if (extension == preset_extension) {
        document.replace(load_preset(input));
    } else if (extension == ".txt" || extension == ".csv" || extension == ".tsv") {
        take_kernel(load_kernel(input));
    } else if (!cameras.playing || (input != status.input && input != cameras.playing->device.input)) {
        player.open(input, [&opener = host, input] { return opener.open(input, {}); });
    }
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
