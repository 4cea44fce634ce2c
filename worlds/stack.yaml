# Three balls are dropped in a stack, with small gaps between them. With masses of 6, 2 and 1, each
# of the lower two stops nearly dead as it strikes the next, so the top one leaves at nearly three
# times the speed of the fall, and rises nearly nine times as far. Try: --log -, and --set gap=1e-9.
name: A stack of three balls, dropped
let:
  height: 4 # that the lowest ball falls
  gap: 1/100
gravity: [0, -2]
events: 3
balls:
  - {id: bottom, position: [0, height + 3], radius: 3, mass: 6}
  - {id: middle, position: [0, height + 8 + gap], radius: 2, mass: 2}
  - {id: top, position: [0, height + 11 + 2*gap], radius: 1, mass: 1}
walls:
  - {id: floor, through: [[0, 0], [1, 0]]}
