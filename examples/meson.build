# A project of its own. It takes an installed Carom, or else one from subprojects/carom.wrap.
project('carom-examples', 'c', default_options: ['c_std=c99', 'warning_level=3'])

foreach name : ['cradle', 'study', 'pendulum']
  executable(name, name + '.c', dependencies: dependency('carom', version: '>=1.0'))
endforeach
executable('numbers', 'numbers.c', dependencies: dependency('carom-flint'))
