#pragma once

#include <dlfcn.h>

#include <string>

#include "core/error.hpp"

namespace filterdeck::gpu {

/// A library that is loaded on demand and stays for the life of the process.
class SharedLibrary {
public:
    /// `advice` ends the message of the Error that it throws.
    SharedLibrary(const std::string& file, const std::string& advice) : handle_(dlopen(file.c_str(), RTLD_NOW)) {
        if (!handle_) throw Error(std::string(dlerror()) + "; " + advice);
    }

    template <class Function>
    Function* function(const char* name) const {
        void* found = dlsym(handle_, name);
        if (!found) throw Error(dlerror());
        return reinterpret_cast<Function*>(found);
    }

private:
    void* handle_;
};

}  // namespace filterdeck::gpu
