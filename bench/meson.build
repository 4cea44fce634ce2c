executable('floor', 'floor.c',
  include_directories: private_include, dependencies: library_deps, build_by_default: false)
subdir('engines')
