# Burrau's problem: masses 3, 4 and 5 start at rest, each opposite the side of that length in a
# right triangle. After many close passes the lightest is thrown out, and the others stay a pair.
# The passes cost doubles most of their digits. Try: --bits 128.
name: Pythagorean three bodies
coordinates: [x1, y1, x2, y2, x3, y3]
let:
  m1: 3
  m2: 4
  m3: 5
  r12: sqrt((x1 - x2)^2 + (y1 - y2)^2)
  r13: sqrt((x1 - x3)^2 + (y1 - y3)^2)
  r23: sqrt((x2 - x3)^2 + (y2 - y3)^2)
cartesian: {x1: x1, y1: y1, x2: x2, y2: y2, x3: x3, y3: y3}
masses: [m1, m1, m2, m2, m3, m3]
potential: -m1*m2/r12 - m1*m3/r13 - m2*m3/r23
start: {x1: 1, y1: 3, x2: -2, y2: -1, x3: 1, y3: -1,
        x1': 0, y1': 0, x2': 0, y2': 0, x3': 0, y3': 0}
until: 70
draw: {radius: 1/5}
