criterion = dependency('criterion', required: get_option('tests'), include_type: 'system')
if not criterion.found()
  subdir_done()
endif

# Tests see the library's insides. CAROM_SOURCE is the checkout, and CAROM_PROGRAM the program.
test_support = declare_dependency(
  link_whole: static_library('support', 'support.c', 'skip.c',
    include_directories: private_include, dependencies: [library_deps, criterion, jansson]),
  link_with: core,
  include_directories: [private_include, include_directories('.')],
  dependencies: [library_deps, criterion, jansson])

# Criterion overlooks a sanitizer's report unless the sanitizer ends the process.
test_env = {
  'CAROM_SOURCE': meson.project_source_root(),
  'CAROM_PROGRAM': carom.full_path(),
  'ASAN_OPTIONS': 'abort_on_error=1:quarantine_size_mb=32',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'leaks.supp'),
  'UBSAN_OPTIONS': 'halt_on_error=1:abort_on_error=1:print_stacktrace=1',
}

# Each folder adds its suites, as name: sources.
test_suites = {}
subdir('number')
subdir('collide')
subdir('hamilton')
subdir('study')
subdir('cases')
subdir('verify')
subdir('exchange')
subdir('draw')
subdir('page')
subdir('api')
subdir('files')
subdir('cli')
subdir('docs')
subdir('saves')
subdir('limits')

# CI builds these against the installed library. Here they are only made known to clang-tidy.
static_library('examples', files('../examples/cradle.c', '../examples/numbers.c',
    '../examples/pendulum.c', '../examples/study.c', 'fuzz/entry.c'),
  c_args: '-DFUZZ_TARGET=fuzz_world', include_directories: private_include,
  dependencies: library_deps, build_by_default: false)

foreach name, sources : test_suites
  test(name, executable('test-' + name, sources, dependencies: test_support),
    env: test_env, depends: carom, verbose: true, timeout: 600, is_parallel: false)
endforeach
