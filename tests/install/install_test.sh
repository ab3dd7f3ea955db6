#!/usr/bin/env bash
# install_test.sh BUILD CMAKE: installs to a folder of its own, moves that, and uses it as a stranger would.
set -euo pipefail

build=$1 cmake=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
fail() { echo "FAILED: $*" >&2; exit 1; }

# A component keeps the manifest of a real installation from being replaced.
"$cmake" --install "$build" --prefix "$work/first" --component Unspecified >/dev/null
mv first "a prefix"
prefix="$work/a prefix"

"$prefix/bin/filterdeck" render pattern:160x120 -o out.png -f edges --frames 1
[[ -s out.png ]] || fail "the installed program wrote no picture"

library=$(find "$prefix" -name libfilterdeck.so)
others=$(ldd "$library" | grep -vE '^\s*(linux-vdso|\S*/ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|fmt|cudart)\.so)' || true)
[[ -z $others ]] || fail "the library links $others"
internals=$(nm -DC --defined-only "$library" | grep -v ' filterdeck::v0::' || true)
[[ -z $internals ]] || fail "the library exports $internals"
runtimes=$(ldd "$library" "$prefix/bin/filterdeck" | grep libcudart | grep -vF "$prefix" || true)
[[ -z $runtimes ]] || fail "the CUDA runtime comes from $runtimes"

page=$(gzip -dc "$prefix/share/man/man1/filterdeck.1.gz" | sed 's/\\-/-/g')
for option in $({ "$prefix/bin/filterdeck" --help; "$prefix/bin/filterdeck" render --help; } | grep -oE -- '--[a-z-]+'); do
    grep -qE -- "^\.B .*$option" <<<"$page" || fail "the man page lacks $option"
done
icon=$(sed -n 's/^Icon=//p' "$prefix/share/applications/filterdeck.desktop")
[[ -s $prefix/share/icons/hicolor/scalable/apps/$icon.svg ]] || fail "the desktop entry's icon is missing"

# The examples with their own CMakeLists.txt, but for the one that needs nvcc.
"$cmake" -S "$prefix/share/doc/filterdeck/docs/examples" -B outside -G Ninja -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_CUDA_COMPILER=NOTFOUND >/dev/null
"$cmake" --build outside --target example-backgrounds
if said=$(outside/example-backgrounds out.png out.png out.png out.png out.png out.png 2>&1); then
    [[ -s result-2.png ]] || fail "the example wrote no picture"
else
    grep -qE 'NVIDIA driver|has no CUDA|find a GPU|too old' <<<"$said" || fail "the example said: $said"
fi
