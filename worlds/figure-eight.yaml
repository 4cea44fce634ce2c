# Three equal masses chase each other round one figure of eight. The orbit is Moore's, and
# Chenciner and Montgomery's; the start, to eight decimals, is Simo's. It runs for one period.
name: Three bodies on a figure of eight
coordinates: [x1, y1, x2, y2, x3, y3]
let:
  r12: sqrt((x1 - x2)^2 + (y1 - y2)^2)
  r13: sqrt((x1 - x3)^2 + (y1 - y3)^2)
  r23: sqrt((x2 - x3)^2 + (y2 - y3)^2)
cartesian: {x1: x1, y1: y1, x2: x2, y2: y2, x3: x3, y3: y3}
masses: [1, 1, 1, 1, 1, 1]
potential: -1/r12 - 1/r13 - 1/r23
start:
  x1: 0.97000436
  y1: -0.24308753
  x2: -x1
  y2: -y1
  x3: 0
  y3: 0
  x1': -x3'/2
  y1': -y3'/2
  x2': -x3'/2
  y2': -y3'/2
  x3': -0.93240737
  y3': -0.86473146
until: 6.32591398
