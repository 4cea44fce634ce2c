# A pendulum let go far from the vertical, where its period is an elliptic integral.
# Try: --stop-at bottom --digits 40, which stops after a quarter of a period.
name: Pendulum
coordinates: [angle]
let: {g: 9.81, length: 1, mass: 1, amplitude: 2}
cartesian:
  x: length*sin(angle)
  y: -length*cos(angle)
masses: [mass, mass]
potential: mass*g*y
watch: {bottom: angle}
start: {angle: amplitude, angle': 0}
until: 10
