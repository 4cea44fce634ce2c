fuzz_targets = ['formula', 'world', 'trace', 'save']
fuzz_sources = files('fuzz.c')
foreach target : fuzz_targets
  fuzz_sources += files(target + '.c')
endforeach

if get_option('fuzzers')
  targets = static_library('targets', fuzz_sources, include_directories: private_include)
  foreach target : fuzz_targets
    executable('fuzz-' + target, 'entry.c',
      c_args: '-DFUZZ_TARGET=fuzz_' + target,
      link_args: '-fsanitize=fuzzer',
      include_directories: private_include,
      link_with: [targets, core],
      dependencies: library_deps)
  endforeach
endif
