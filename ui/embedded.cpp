#include "ui/embedded.hpp"

// The assembler reads a file whole, far sooner than a compiler would read it as an array.
#define FILTERDECK_EMBED(name, path)                                                                      \
    __asm__(".pushsection .rodata\n" #name "_begin:\n.incbin \"" path "\"\n" #name "_end:\n.popsection"); \
    extern "C" __attribute__((visibility("hidden"))) const char name##_begin[], name##_end[];             \
    const std::string_view name(name##_begin, name##_end)

namespace filterdeck {

FILTERDECK_EMBED(regular_font_file, FILTERDECK_REGULAR_FONT);
FILTERDECK_EMBED(strong_font_file, FILTERDECK_STRONG_FONT);
FILTERDECK_EMBED(code_font_file, FILTERDECK_CODE_FONT);

}  // namespace filterdeck
