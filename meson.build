project('carom', 'c',
  version: '0.1.0',
  meson_version: '>=0.62',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')

# The filter's bounds are derived for IEEE operations that are each rounded once.
add_project_arguments('-ffp-contract=off', '-fno-math-errno', language: 'c')
add_project_arguments(cc.get_supported_arguments(
  '-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2',
  '-Wundef', '-Wvla', '-Wwrite-strings', '-Wimplicit-fallthrough', '-Wpointer-arith'), language: 'c')
# GCC mistakes the sizes of FLINT's one-element array types.
if cc.get_id() == 'gcc'
  add_project_arguments(cc.get_supported_arguments(
    '-Wno-stringop-overflow', '-Wno-stringop-overread'), language: 'c')
endif

# FLINT 3 is one library with a pkg-config file. FLINT 2 has none, and Arb stands apart from it.
flint = dependency('flint', version: '>=3', required: false, include_type: 'system')
if not flint.found()
  arb = cc.find_library('flint-arb', required: false)
  flint = declare_dependency(dependencies: [
    arb.found() ? arb : cc.find_library('arb'), cc.find_library('flint')])
endif
libm = cc.find_library('m', required: false)
cairo = dependency('cairo', version: '>=1.16', required: get_option('cairo'), include_type: 'system')
add_project_arguments('-DCAROM_HAS_CAIRO=@0@'.format(cairo.found().to_int()), language: 'c')
library_deps = [
  flint,
  dependency('mpfr', include_type: 'system'),
  dependency('gmp', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  libm,
  cairo,
  dependency('threads'),
]
jansson = dependency('jansson', include_type: 'system')

public_include = include_directories('include')
private_include = include_directories('include', 'src')

library_sources = []
subdir('src/base')
subdir('src/number')
subdir('src/formula')
subdir('src/world')
subdir('src/collide')
subdir('src/hamilton')
subdir('src/study')
subdir('src/draw')
subdir('src/cli')

libcarom = both_libraries('carom', library_sources,
  c_args: '-DCAROM_VERSION="@0@"'.format(meson.project_version()),
  include_directories: private_include,
  dependencies: library_deps,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true)
install_subdir('include/carom', install_dir: get_option('includedir'))
import('pkgconfig').generate(libcarom, description: 'Exact, event-driven collision engine')

carom_dep = declare_dependency(include_directories: public_include, link_with: libcarom)

# The program sees the public headers alone.
cli = static_library('cli', cli_sources,
  include_directories: public_include, dependencies: jansson)
carom = executable('carom',
  link_whole: cli, link_with: libcarom.get_static_lib(), dependencies: [jansson, libm],
  install: true)

subdir('tests')
subdir('bench')
