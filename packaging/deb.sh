#!/bin/sh
# Packs a build folder as a Debian package, which it leaves there, and prints the package's path.
# DEBFULLNAME and DEBEMAIL name the maintainer, as for Debian's own tools.
set -eu
[ $# -eq 1 ] || {
    echo "Usage: packaging/deb.sh BUILD" >&2
    exit 2
}
build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
umask 022

# Nothing that is installed knows its prefix, so any build can go under /usr.
ninja -C "$build" product >&2
meson install -C "$build" --no-rebuild --quiet --strip --destdir "$scratch/stage" >&2
program=$(find stage -type f -path '*/bin/carom')
mkdir -p debian/carom/DEBIAN
mv "${program%/bin/carom}" debian/carom/usr
tree=debian/carom
find $tree -name '*.pc' -exec sed -i 's|^prefix=.*|prefix=/usr|' {} +
gzip -9n $tree/usr/share/man/man1/carom.1
mv $tree/usr/share/zsh/site-functions $tree/usr/share/zsh/vendor-completions
library=$(find $tree -type f -name 'libcarom.so.*')
chmod 644 "$library"

version=$($tree/usr/bin/carom --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)
echo "libcarom ${version%%.*} carom (>= $version)" >$tree/DEBIAN/shlibs
echo "activate-noawait ldconfig" >$tree/DEBIAN/triggers
echo "Source: carom" >debian/control
depends=$(dpkg-shlibdeps -O --warnings=0 $tree/usr/bin/carom "$library")

cat >$tree/DEBIAN/control <<END
Package: carom
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-Local build} <${DEBEMAIL:-$(id -un)@localhost}>
Installed-Size: $(du -sk $tree/usr | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Recommends: fonts-dejavu-core
Suggests: ffmpeg, pkg-config
Section: science
Priority: optional
Description: exact, event-driven collision engine
 Carom runs worlds of colliding balls, and proves every decision and every
 digit that it prints. It also lists the outcomes of simultaneous impacts,
 and integrates mechanical systems stated in any coordinates.
 .
 This package has the program, the library with its headers, and the manual.
END
(cd $tree && find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums)

package=$build/carom_${version}_$architecture.deb
dpkg-deb --root-owner-group -Zgzip --build $tree "$package" >/dev/null
echo "$package"
