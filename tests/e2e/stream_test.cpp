// Stream URLs, from a server that the test itself starts on the loopback address.
#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <thread>

#include "tests/media/kit/clips.hpp"

namespace filterdeck::test {
namespace {

using testing::HasSubstr;

/// Answers one request with `reply`; with an empty one it listens and never answers.
class LoopbackServer {
public:
    explicit LoopbackServer(const std::string& reply) {
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        if (bind(socket_, generic, size) != 0 || listen(socket_, 1) != 0 || getsockname(socket_, generic, &size) != 0) {
            throw std::runtime_error("cannot listen on the loopback address");
        }
        host_ = "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
        if (!reply.empty()) thread_ = std::thread([this, reply] { answer(reply); });
    }
    ~LoopbackServer() {
        shutdown(socket_, SHUT_RDWR);
        if (thread_.joinable()) thread_.join();
        close(socket_);
    }
    LoopbackServer(const LoopbackServer&) = delete;
    LoopbackServer& operator=(const LoopbackServer&) = delete;

    Outcome render(const std::string& user = "") const {
        return shell("unset http_proxy; filterdeck render -o out.mp4 http://" + user + host_ + "/live");
    }

private:
    void answer(const std::string& reply) const {
        const int client = accept(socket_, nullptr, nullptr);
        if (client < 0) return;
        char request[4096];
        if (recv(client, request, sizeof request, 0) > 0) send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
        close(client);
    }

    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    std::string host_;
    std::thread thread_;
};

TEST(Streams, GiveEveryFrameAndTheSound) {
    const ScratchFolder folder;
    const std::string stream = ffmpeg(numbered(50) + beep_at(1, 2) + "-c:v libx264 -f mpegts -");
    const Outcome outcome = LoopbackServer("HTTP/1.0 200 OK\r\n\r\n" + stream).render();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(numbers_in(frames_of("out.mp4")), counting(0, 50));
    EXPECT_NEAR(beep_time("out.mp4"), times_of("out.mp4").at(25), 0.02);
}

TEST(Streams, ThatNeverAnswerTimeOutWithoutShowingThePassword) {
    const ScratchFolder folder;
    const Outcome outcome = LoopbackServer("").render("user:secret@");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("no answer"), testing::Not(HasSubstr("secret"))));
    EXPECT_EQ(folder.listing(), "");
}

}  // namespace
}  // namespace filterdeck::test
