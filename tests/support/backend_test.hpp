#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "core/backend.hpp"
#include "tests/support/host_image.hpp"

namespace filterdeck::test {

/// A test with a queue of its own on a back end that the whole program shares.
class BackendFixture : public testing::Test {
protected:
    /// Call from SetUp() with "cpu" or "cuda". Skips the test, with the reason, if that back end cannot be had.
    void use_backend(const std::string& name);

    Backend& backend() const { return *backend_; }
    Queue& queue() const { return *queue_; }
    Image upload(const HostImage& image) const { return test::upload(backend(), queue(), image); }
    HostImage download(ImageView device) const { return test::download(queue(), device); }

private:
    Backend* backend_ = nullptr;
    std::unique_ptr<Queue> queue_;
};

/// Derive a suite from this, write TEST_P cases, and name the suite in FILTERDECK_ON_BOTH_BACKENDS.
class BackendTest : public BackendFixture, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override { use_backend(GetParam()); }
};

}  // namespace filterdeck::test

#define FILTERDECK_ON_BOTH_BACKENDS(suite) \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; })
