# A ball bounces in a room whose walls are steep, smooth potentials, so there are no impacts.
# Try: --set steepness=1000. The steps shorten at each wall, and none is ever stepped through.
name: A ball in a room
coordinates: [x, y]
let:
  g: 9.81
  half_width: 2
  height: 3
  steepness: 50 # a wall's potential grows by a factor of e in 1/steepness
  side: half_width + 1/6 # as drawn, with room for the ball
  sides: exp(steepness*(x - half_width)) + exp(-steepness*(x + half_width))
  floor: exp(-steepness*y)
  ceiling: exp(steepness*(y - height))
cartesian: {x: x, y: y}
masses: [1, 1]
potential: g*y + sides + floor + ceiling
start: {x: -1, y: 2, x': 3, y': 1}
until: 10
draw:
  radius: 1/10
  walls: [[[-side, -1/6], [side, -1/6], [side, height + 1/6], [-side, height + 1/6], [-side, -1/6]]]
