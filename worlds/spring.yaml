# A weight swings on a spring from a block that slides on a rail.
name: A spring hanging from a block on a rail
coordinates: [slide, stretch, angle]
let: {g: 9.81, block: 2, weight: 1, stiffness: 30, rest: 1}
cartesian:
  x1: slide
  y1: 0
  x2: slide + (rest + stretch)*sin(angle)
  y2: -(rest + stretch)*cos(angle)
masses: [block, block, weight, weight]
potential: stiffness*stretch^2/2 + weight*g*y2
start: {slide: 0, stretch: 0, angle: 1, slide': 0, stretch': 0, angle': 0}
until: 10
draw:
  bobs: {block: [x1, y1], weight: [x2, y2]}
  springs: [[block, weight]]
  walls: [[[-1/2, 0], [3/2, 0]]] # the rail
  trails: [weight]
