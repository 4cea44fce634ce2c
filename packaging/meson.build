root = meson.project_source_root()
data = get_option('datadir')

install_data('world.schema.json', install_dir: data / 'carom')
install_subdir(root / 'worlds', install_dir: data / 'carom', exclude_files: 'meson.build')
install_data(root / 'README.md', install_dir: data / 'doc/carom')
install_subdir(root / 'docs', install_dir: data / 'doc/carom')
install_subdir(root / 'examples', install_dir: data / 'doc/carom')

# The rest is made from what the program says of itself, so it must run here.
if not meson.can_run_host_binaries()
  subdir_done()
endif

no_caches = {'PYTHONDONTWRITEBYTECODE': '1'}

product += custom_target('manual',
  input: 'carom.1.in', output: 'carom.1', capture: true,
  command: [find_program('manual.py'), carom, '@INPUT@'], env: no_caches, depend_files: 'usage.py',
  install: true, install_dir: get_option('mandir') / 'man1')

completion = find_program('completion.py')
foreach shell, place : {
  'bash': ['bash-completion/completions', 'carom.bash'],
  'zsh': ['zsh/site-functions', '_carom'],
  'fish': ['fish/vendor_completions.d', 'carom.fish'],
}
  product += custom_target(shell + '-completion',
    output: place[1], capture: true,
    command: [completion, carom, shell], env: no_caches, depend_files: 'usage.py',
    install: true, install_dir: data / place[0])
endforeach
