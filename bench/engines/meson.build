# Each adapter is built if its engine is installed. None of them links with Carom.
wanted = get_option('engines')
chipmunk = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', required: wanted)
box2d = dependency('box2d', version: ['>=2.4.1', '<3'], required: wanted, include_type: 'system')

adapters = {}
if chipmunk.found()
  adapters += {'chipmunk': ['chipmunk.c', chipmunk]}
endif
if box2d.found() and add_languages('cpp', native: false, required: wanted)
  adapters += {'box2d': ['box2d.cpp', box2d]}
endif

foreach name, parts : adapters
  adapter = executable(name, 'main.c', 'scene.c', 'slabs.c', parts[0],
    dependencies: [parts[1], jansson, libm], build_by_default: false)
  test('adapter-' + name, find_program('check.py'), args: [carom, adapter])
  test('planted-' + name, find_program('plant.py'), args: [carom, adapter])
endforeach
