test_suites += {'saves': files(
  '../draw/folder.c',
  'clashes.c', 'commands.c', 'damage.c', 'desk.c', 'equality.c', 'forge.c', 'library.c', 'memory.c',
  'records.c', 'signals.c', 'version_1.c')}
