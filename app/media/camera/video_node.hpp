#pragma once

#include <linux/videodev2.h>

#include <string>
#include <vector>

namespace filterdeck {

/// A V4L2 device file, open unless error() says otherwise.
class VideoNode {
public:
    explicit VideoNode(std::string path);
    ~VideoNode();
    VideoNode(const VideoNode&) = delete;
    VideoNode& operator=(const VideoNode&) = delete;

    const std::string& path() const { return path_; }
    int descriptor() const { return descriptor_; }

    /// The errno of opening it and asking what it is; 0 if both worked.
    int error() const { return error_; }
    const v4l2_capability& abilities() const { return abilities_; }

    /// An ioctl. If it is false, errno says why.
    bool ask(unsigned long request, void* argument) const;

    /// What an errno of this device means, and what to do about it.
    std::string explain(int error) const;

private:
    std::string path_;
    int descriptor_;
    int error_ = 0;
    v4l2_capability abilities_{};
};

/// Every /dev/videoN, by rising number.
std::vector<std::string> video_nodes();

/// The device file of `camera:N`, or of a path or a link to one.
std::string node_of(const std::string& input);

/// One of V4L2's fixed fields of text.
template <std::size_t Length>
std::string text_of(const __u8 (&field)[Length]) {
    const std::string padded(field, field + Length);
    return padded.substr(0, padded.find('\0'));
}

}  // namespace filterdeck
