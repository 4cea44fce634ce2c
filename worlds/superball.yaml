# A superball, thrown under a table, bounces off the floor, the table and the floor again, and comes
# back to the hand. It grips, so each bounce trades speed for spin (Garwin, Am. J. Phys. 37, 1969).
# Try: --set grip=-1, for a smooth ball that goes on through; and --units cm,rpm.
name: Superball under a table
let:
  r: 2.5 cm
  height: 70 cm # of the table's underside
  grip: 1 # the tangential restitution
gravity: [0, -9.80665 m/s^2]
tangential_restitution: grip
until: 0.38 s
balls:
  - {id: ball, position: [-30 cm, 60 cm], velocity: [3.5 m/s, -6 m/s], radius: r, mass: 60 g, inertia: 2/5}
walls:
  - {id: floor, through: [[0, 0], [1 m, 0]]}
  - id: table
    polygon: [[0, height], [120 cm, height], [120 cm, height + 4 cm], [0, height + 4 cm]]
