# A heavy symmetric top whose tip is fixed at the origin. Its attitude is a unit quaternion, so no
# orientation is special. Try: --trace top.csv --every 0.03, and look at the residuals.
name: Spinning top
coordinates: [x, y, z, q1, q2, q3, q4] # the centre of mass, and the quaternion
let:
  g: 9.80665
  mass: 1
  arm: 1 # from the tip to the centre of mass
  transverse: 1 # moments of inertia about the centre of mass
  axial: 1/2
  tilt: 1/10
  spin: 2
  # The angular velocity, in the body's own axes.
  w1: 2*(q1*q2' - q2*q1' - q3*q4' + q4*q3')
  w2: 2*(q1*q3' + q2*q4' - q3*q1' - q4*q2')
  w3: 2*(q1*q4' - q2*q3' + q3*q2' - q4*q1')
  # The axis of symmetry, in space.
  ax: 2*(q2*q4 + q1*q3)
  ay: 2*(q3*q4 - q1*q2)
  az: 1 - 2*(q2^2 + q3^2)
  norm: q1^2 + q2^2 + q3^2 + q4^2
  translation: mass*(x'^2 + y'^2 + z'^2)/2
  rotation: (transverse*(w1^2 + w2^2) + axial*w3^2)/2
# The term in norm' is 0 all along. It gives the quaternion a mass along its own direction.
lagrangian: translation + rotation + norm'^2/16 - mass*g*z
constraints:
  - x - arm*ax
  - y - arm*ay
  - z - arm*az
  - norm - 1
cartesian: {x: x, y: y, z: z}
start:
  q1: cos(tilt/2)
  q2: sin(tilt/2)
  q3: 0
  q4: 0
  q1': 0
  q2': 0
  q3': -spin/2*q2
  q4': spin/2*q1
  x: arm*ax
  y: arm*ay
  z: arm*az
  x': arm*ax'
  y': arm*ay'
  z': arm*az'
until: 30
