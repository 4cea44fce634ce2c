project('carom', 'c',
  version: '1.0.0',
  meson_version: '>=0.63',
  default_options: [
    'c_std=gnu11', 'buildtype=release', 'warning_level=2', 'pkgconfig.relocatable=true'])

cc = meson.get_compiler('c')

# The filter's bounds are derived for IEEE operations that are each rounded once. A dependency's
# flags come after CFLAGS and after those of a parent project, so these have the last word.
dialect = declare_dependency(
  compile_args: ['-std=gnu11', '-fno-fast-math', '-ffp-contract=off', '-fno-math-errno'])

add_project_arguments(cc.get_supported_arguments(
  '-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2',
  '-Wundef', '-Wvla', '-Wwrite-strings', '-Wimplicit-fallthrough', '-Wpointer-arith'), language: 'c')
# GCC mistakes the sizes of FLINT's one-element array types.
if cc.get_id() == 'gcc'
  add_project_arguments(cc.get_supported_arguments(
    '-Wno-stringop-overflow', '-Wno-stringop-overread'), language: 'c')
endif
# Structs leave members at zero, and some enums are signs. Clang 14 also takes a variable for unused
# if only its cleanup reads it.
if cc.get_id() == 'clang'
  add_project_arguments(cc.get_supported_arguments(
    '-Wno-missing-field-initializers', '-Wno-enum-float-conversion'),
    cc.version().version_compare('<15') ? '-Wno-unused-variable' : [], language: 'c')
endif

if get_option('fuzzers')
  # As under GCC, that macro spares the sanitizer the unrolled kernels, which take it minutes.
  add_project_arguments('-fsanitize=fuzzer-no-link', '-D__SANITIZE_ADDRESS__', language: 'c')
endif

# FLINT 3 is one library with a pkg-config file. FLINT 2 has none, and Arb and Calcium are apart.
flint = dependency('flint', version: '>=3', required: false, include_type: 'system')
flint_parts = [flint]
if not flint.found()
  arb = cc.find_library('flint-arb', required: false)
  flint_parts = [
    cc.find_library('calcium'), arb.found() ? arb : cc.find_library('arb'), cc.find_library('flint')]
endif
arithmetic = flint_parts + [
  dependency('mpfr', include_type: 'system'), dependency('gmp', include_type: 'system')]
libm = cc.find_library('m', required: false)
cairo = dependency('cairo', version: '>=1.16', required: get_option('cairo'), include_type: 'system')
add_project_arguments('-DCAROM_HAS_CAIRO=@0@'.format(cairo.found().to_int()), language: 'c')
unistring = cc.find_library('unistring', has_headers: 'unistr.h')
library_deps = [
  dialect,
  arithmetic,
  dependency('yaml-0.1', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  unistring,
  libm,
  cairo,
  dependency('threads'),
]
jansson = dependency('jansson', include_type: 'system')

public_include = include_directories('include')
private_include = include_directories('include', 'src')

library_sources = []
subdir('worlds')
subdir('src/base')
subdir('src/number')
subdir('src/formula')
subdir('src/world')
subdir('src/collide')
subdir('src/hamilton')
subdir('src/study')
subdir('src/save')
subdir('src/draw')
subdir('src/cli')

# The program and the tests link with this. It is not installed, as it would show its inner names.
core = static_library('carom-core', library_sources,
  include_directories: private_include,
  dependencies: library_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true)

exports = meson.current_source_dir() / 'packaging/libcarom.map'
libcarom = shared_library('carom',
  link_whole: core,
  dependencies: library_deps,
  link_args: cc.get_supported_link_arguments('-Wl,--version-script=' + exports),
  link_depends: exports,
  version: meson.project_version(),
  install: true)
install_subdir('include/carom', install_dir: get_option('includedir'))

# A program that includes carom/flint.h asks for carom-flint, and gets the FLINT that Carom has.
carom_dep = declare_dependency(include_directories: public_include, link_with: libcarom)
meson.override_dependency('carom', carom_dep)
meson.override_dependency('carom-flint', declare_dependency(dependencies: [carom_dep, arithmetic]))
pkgconfig = import('pkgconfig')
pkgconfig.generate(libcarom, description: 'Exact, event-driven collision engine')
pkgconfig.generate(name: 'carom-flint', description: 'Carom, with its numbers as those of FLINT',
  requires: libcarom, libraries: arithmetic)

# The program sees the public headers alone.
cli = static_library('cli', cli_sources,
  include_directories: public_include, dependencies: [dialect, jansson])
carom = executable('carom',
  link_whole: cli, link_with: core, dependencies: [jansson, unistring, libm], install: true)
meson.override_find_program('carom', carom)

if not meson.is_subproject()
  # All that is installed, which is much less to compile than all that is built by default.
  product = [carom, libcarom]
  subdir('packaging')
  alias_target('product', product)

  subdir('tests/fuzz')
  subdir('tests')
  subdir('bench')
endif
