# Two bodies under gravity, in polar coordinates about their centre of mass. The data are those of
# "Introducing the Hamilton library" (github.com/mstksg). The momentum of theta stays constant.
name: Two bodies
coordinates: [r, theta] # their distance, and the direction from the second to the first
let:
  m1: 10
  m2: 1
  r1: r*m2/(m1 + m2)
  r2: r*m1/(m1 + m2)
cartesian:
  x1: r1*cos(theta)
  y1: r1*sin(theta)
  x2: -r2*cos(theta)
  y2: -r2*sin(theta)
masses: [m1, m1, m2, m2]
potential: -m1*m2/r
watch: {apsis: r'}
start: {r: 2, theta: 0, r': 0, theta': 1/2}
until: 10
