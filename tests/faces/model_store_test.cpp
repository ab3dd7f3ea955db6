#include "app/media/faces/model_store.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <thread>

#include "core/error.hpp"
#include "tests/faces/variable.hpp"
#include "tests/media/kit/shell.hpp"

namespace filterdeck::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Answers on a free port of the loopback address. Like the real host, it first sends the client elsewhere.
class ModelServer {
public:
    ModelServer(int status, std::string body) : status_(status), body_(std::move(body)) {
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t length = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        if (bind(socket_, generic, length) != 0 || listen(socket_, 4) != 0 ||
            getsockname(socket_, generic, &length) != 0) {
            throw Error("cannot listen on the loopback address");
        }
        port_ = ntohs(address.sin_port);
        thread_ = std::thread([this] {
            for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client)) answer(client);
        });
    }
    ~ModelServer() {
        shutdown(socket_, SHUT_RDWR);
        thread_.join();
        close(socket_);
    }

    /// The model is the text "abc".
    ModelFile model() const {
        return {"model.onnx", fmt::format("http://127.0.0.1:{}/model.onnx", port_),
                "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad", 3};
    }

    std::atomic<int> downloads = 0;

private:
    void answer(int client) {
        std::array<char, 4096> request{};
        if (recv(client, request.data(), request.size() - 1, 0) <= 0) return;
        const bool moved = std::string_view(request.data()).starts_with("GET /model.onnx");
        if (!moved) ++downloads;
        const std::string reply =
            fmt::format("HTTP/1.1 {} .\r\nLocation: /stored\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{}",
                        moved ? 302 : status_, body_.size(), body_);
        send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
    }

    int status_;
    std::string body_;
    int socket_ = socket(AF_INET, SOCK_STREAM, 0);
    int port_ = 0;
    std::thread thread_;
};

class ModelStore : public testing::Test {
protected:
    static constexpr const char* cached = "cache/filterdeck/models/model.onnx";

    ScratchFolder folder;
    Variable cache{"XDG_CACHE_HOME", std::filesystem::absolute("cache")};
    Variable no_folder{"FILTERDECK_MODELS", ""};
    Variable no_proxy{"no_proxy", "127.0.0.1"};
};

TEST_F(ModelStore, DownloadsOnceAndAgainIfTheCacheIsDamaged) {
    ModelServer server(200, "abc");
    EXPECT_EQ(load_model(server.model()), "abc");
    EXPECT_EQ(load_model(server.model()), "abc");
    EXPECT_EQ(server.downloads, 1);

    write_file(cached, "abcd");
    EXPECT_EQ(load_model(server.model()), "abc");
    EXPECT_EQ(read_file(cached), "abc");
}

TEST_F(ModelStore, KeepsNothingButTheRightBytes) {
    for (const auto& [status, body, cause] :
         {std::tuple{200, "abd", "SHA-256"}, {200, "abc and more", "SHA-256"}, {403, "no", "403"}}) {
        const ModelServer server(status, body);
        EXPECT_THAT([&] { load_model(server.model()); },
                    ThrowsMessage<Error>(AllOf(HasSubstr(cause), HasSubstr("FILTERDECK_MODELS"))));
        EXPECT_EQ(folder.listing(), "");
    }
}

TEST_F(ModelStore, WorksWithACacheThatCannotBeWritten) {
    const ModelServer server(200, "abc");
    write_file("cache", "a file in the folder's place");
    EXPECT_EQ(load_model(server.model()), "abc");
}

TEST_F(ModelStore, UsesOnlyTheFolderThatTheUserNames) {
    const ModelServer server(200, "abc");
    const Variable models("FILTERDECK_MODELS", ".");
    const auto load = [&] { return load_model(server.model()); };
    EXPECT_THAT(load, ThrowsMessage<Error>(HasSubstr("cannot be read")));
    write_file("model.onnx", "ab");
    EXPECT_THAT(load, ThrowsMessage<Error>(HasSubstr("SHA-256")));
    write_file("model.onnx", "abc");
    EXPECT_EQ(load(), "abc");
    EXPECT_EQ(server.downloads, 0);
}

}  // namespace
}  // namespace filterdeck::test
