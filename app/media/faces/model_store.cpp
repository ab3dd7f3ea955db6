#include "app/media/faces/model_store.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

extern "C" {
#include <libavutil/hash.h>
}

#include <array>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>

#include "core/error.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck {
namespace {

namespace fs = std::filesystem;

constexpr long connect_seconds = 10;
constexpr long download_seconds = 60;

/// Empty if the variable is not set.
std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

fs::path cache_folder() {
    const std::string cache = variable("XDG_CACHE_HOME");
    return fs::path(cache.empty() ? resolve_path("~/.cache", "") : cache) / "filterdeck" / "models";
}

std::string sha256_of(const std::string& bytes) {
    AVHashContext* made = nullptr;
    if (av_hash_alloc(&made, "SHA256") < 0) throw Error("this FFmpeg was built without SHA-256");
    const std::unique_ptr<AVHashContext, void (*)(AVHashContext*)> hash(
        made, [](AVHashContext* used) { av_hash_freep(&used); });
    av_hash_init(hash.get());
    av_hash_update(hash.get(), reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    std::array<char, 2 * AV_HASH_MAX_SIZE + 1> hex{};
    av_hash_final_hex(hash.get(), reinterpret_cast<std::uint8_t*>(hex.data()), hex.size());
    return hex.data();
}

/// Reads one byte more than the model has, which is enough to tell a longer file from it.
std::optional<std::string> read_model(const fs::path& path, const ModelFile& model) {
    std::ifstream file(path, std::ios::binary);
    if (!file) return std::nullopt;
    std::string bytes(model.bytes + 1, '\0');
    file.read(bytes.data(), std::ssize(bytes));
    bytes.resize(file.gcount());
    return bytes;
}

struct Download {
    std::size_t limit = 0;
    std::string bytes{};

    static std::size_t take(char* data, std::size_t /*size*/, std::size_t count, void* self) {
        auto& download = *static_cast<Download*>(self);
        download.bytes.append(data, count);
        return download.bytes.size() <= download.limit ? count : 0;
    }
};

std::string download(const ModelFile& model) {
    const auto failure = [&](std::string_view cause) {
        return Error(
            fmt::format("cannot download {}: {}; put that file in a folder and name the folder in "
                        "FILTERDECK_MODELS",
                        model.url, cause));
    };
    const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
    if (!curl) throw failure("libcurl does not start");
    const auto set = [&](CURLoption option, auto value) {
        if (const CURLcode code = curl_easy_setopt(curl.get(), option, value)) throw failure(curl_easy_strerror(code));
    };
    Download received{model.bytes};
    std::array<char, CURL_ERROR_SIZE> cause{};
    set(CURLOPT_URL, model.url.c_str());
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, connect_seconds);
    set(CURLOPT_TIMEOUT, download_seconds);
    set(CURLOPT_ERRORBUFFER, cause.data());
    set(CURLOPT_WRITEFUNCTION, &Download::take);
    set(CURLOPT_WRITEDATA, &received);
    const CURLcode code = curl_easy_perform(curl.get());
    if (code != CURLE_OK && code != CURLE_WRITE_ERROR) throw failure(cause.data());
    if (sha256_of(received.bytes) != model.sha256) throw failure("what came has the wrong SHA-256");
    return std::move(received.bytes);
}

}  // namespace

std::string load_model(const ModelFile& model) {
    if (const std::string folder = variable("FILTERDECK_MODELS"); !folder.empty()) {
        const fs::path path = fs::path(resolve_path(folder, "")) / model.name;
        std::optional<std::string> bytes = read_model(path, model);
        if (bytes && sha256_of(*bytes) == model.sha256) return std::move(*bytes);
        throw Error(fmt::format("{}, in FILTERDECK_MODELS, {}; get it from {}", path.string(),
                                bytes ? "has the wrong SHA-256" : "cannot be read", model.url));
    }

    const fs::path path = cache_folder() / model.name;
    if (std::optional<std::string> bytes = read_model(path, model); bytes && sha256_of(*bytes) == model.sha256) {
        return std::move(*bytes);
    }
    std::string bytes = download(model);
    try {
        fs::create_directories(path.parent_path());
        write_text_file(path, bytes);
    } catch (const std::runtime_error&) {
        // A home that cannot be written only costs another download next time.
    }
    return bytes;
}

}  // namespace filterdeck
