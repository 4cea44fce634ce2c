# A free bead on a cubic Bezier curve keeps a constant speed, however unevenly the curve's
# parameter is spread along it. It turns back at each end.
name: Constant speed along a Bezier curve
coordinates: [s]
let:
  speed: 1
  # The Bernstein weights of the control points (-1, -1), (-2, 1), (2, 1) and (1, -1).
  b0: (1 - s)^3
  b1: 3*s*(1 - s)^2
  b2: 3*s^2*(1 - s)
  b3: s^3
cartesian:
  x: -b0 - 2*b1 + 2*b2 + b3
  y: -b0 + b1 + b2 - b3
masses: [1, 1]
barriers: [s, 1 - s]
start: {s: 0, s': speed/(3*sqrt(5))} # the curve starts along 3*(-1, 2)
until: 10
draw:
  curves: [{at: [x, y], over: s, from: 0, to: 1}]
