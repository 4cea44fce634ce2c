test_suites += {
  'files': files('locale.c', 'output.c', 'traces.c', 'worlds.c', '../draw/folder.c', '../verify/scratch.c'),
}
