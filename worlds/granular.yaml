# A granular gas: balls lose energy to each other, but not to the walls, so the gas cools.
# By Haff's law its energy falls as 1/(1 + t/tau)^2, for as long as it stays evenly spread.
name: A cooling granular gas
let:
  radius: 1
  spacing: 4
  speed: 1
  side: 6*spacing
  restitution: 0.9
  wall_restitution: 1
restitution: restitution
contacts:
  - {between: [balls, walls], restitution: wall_restitution}
events: 1000
balls:
  - {id: g0, position: [0.5*spacing, 0.5*spacing], velocity: [402215/999983*speed, 419349/999983*speed], radius: radius}
  - {id: g1, position: [1.5*spacing, 0.5*spacing], velocity: [-495143/999983*speed, -147690/999983*speed], radius: radius}
  - {id: g2, position: [2.5*spacing, 0.5*spacing], velocity: [865868/999983*speed, -943908/999983*speed], radius: radius}
  - {id: g3, position: [3.5*spacing, 0.5*spacing], velocity: [-115898/999983*speed, 559810/999983*speed], radius: radius}
  - {id: g4, position: [4.5*spacing, 0.5*spacing], velocity: [-244544/999983*speed, -433271/999983*speed], radius: radius}
  - {id: g5, position: [5.5*spacing, 0.5*spacing], velocity: [-304159/999983*speed, 719910/999983*speed], radius: radius}
  - {id: g6, position: [0.5*spacing, 1.5*spacing], velocity: [-323241/999983*speed, -355669/999983*speed], radius: radius}
  - {id: g7, position: [1.5*spacing, 1.5*spacing], velocity: [-454942/999983*speed, 794179/999983*speed], radius: radius}
  - {id: g8, position: [2.5*spacing, 1.5*spacing], velocity: [712345/999983*speed, 703622/999983*speed], radius: radius}
  - {id: g9, position: [3.5*spacing, 1.5*spacing], velocity: [-627858/999983*speed, 164119/999983*speed], radius: radius}
  - {id: g10, position: [4.5*spacing, 1.5*spacing], velocity: [797822/999983*speed, -745993/999983*speed], radius: radius}
  - {id: g11, position: [5.5*spacing, 1.5*spacing], velocity: [410022/999983*speed, 993323/999983*speed], radius: radius}
  - {id: g12, position: [0.5*spacing, 2.5*spacing], velocity: [-196876/999983*speed, -561367/999983*speed], radius: radius}
  - {id: g13, position: [1.5*spacing, 2.5*spacing], velocity: [-648692/999983*speed, 163415/999983*speed], radius: radius}
  - {id: g14, position: [2.5*spacing, 2.5*spacing], velocity: [-935048/999983*speed, -37335/999983*speed], radius: radius}
  - {id: g15, position: [3.5*spacing, 2.5*spacing], velocity: [-123948/999983*speed, -229472/999983*speed], radius: radius}
  - {id: g16, position: [4.5*spacing, 2.5*spacing], velocity: [-545442/999983*speed, 25783/999983*speed], radius: radius}
  - {id: g17, position: [5.5*spacing, 2.5*spacing], velocity: [804500/999983*speed, -258590/999983*speed], radius: radius}
  - {id: g18, position: [0.5*spacing, 3.5*spacing], velocity: [677990/999983*speed, 915861/999983*speed], radius: radius}
  - {id: g19, position: [1.5*spacing, 3.5*spacing], velocity: [909705/999983*speed, -280931/999983*speed], radius: radius}
  - {id: g20, position: [2.5*spacing, 3.5*spacing], velocity: [-185772/999983*speed, 728485/999983*speed], radius: radius}
  - {id: g21, position: [3.5*spacing, 3.5*spacing], velocity: [-163556/999983*speed, -135310/999983*speed], radius: radius}
  - {id: g22, position: [4.5*spacing, 3.5*spacing], velocity: [-266577/999983*speed, -615941/999983*speed], radius: radius}
  - {id: g23, position: [5.5*spacing, 3.5*spacing], velocity: [-72438/999983*speed, -744167/999983*speed], radius: radius}
  - {id: g24, position: [0.5*spacing, 4.5*spacing], velocity: [-454536/999983*speed, -43277/999983*speed], radius: radius}
  - {id: g25, position: [1.5*spacing, 4.5*spacing], velocity: [-237158/999983*speed, -609475/999983*speed], radius: radius}
  - {id: g26, position: [2.5*spacing, 4.5*spacing], velocity: [873468/999983*speed, -16867/999983*speed], radius: radius}
  - {id: g27, position: [3.5*spacing, 4.5*spacing], velocity: [-996456/999983*speed, 686855/999983*speed], radius: radius}
  - {id: g28, position: [4.5*spacing, 4.5*spacing], velocity: [-804958/999983*speed, 476986/999983*speed], radius: radius}
  - {id: g29, position: [5.5*spacing, 4.5*spacing], velocity: [990938/999983*speed, 88403/999983*speed], radius: radius}
  - {id: g30, position: [0.5*spacing, 5.5*spacing], velocity: [-313804/999983*speed, -708685/999983*speed], radius: radius}
  - {id: g31, position: [1.5*spacing, 5.5*spacing], velocity: [-945687/999983*speed, -508430/999983*speed], radius: radius}
  - {id: g32, position: [2.5*spacing, 5.5*spacing], velocity: [-534586/999983*speed, 833331/999983*speed], radius: radius}
  - {id: g33, position: [3.5*spacing, 5.5*spacing], velocity: [385795/999983*speed, 528434/999983*speed], radius: radius}
  - {id: g34, position: [4.5*spacing, 5.5*spacing], velocity: [874440/999983*speed, 147394/999983*speed], radius: radius}
  - {id: g35, position: [5.5*spacing, 5.5*spacing], velocity: [604628/999983*speed, 590848/999983*speed], radius: radius}
walls:
  - {id: left, through: [[0, 0], [0, side]]}
  - {id: right, through: [[side, 0], [side, side]]}
  - {id: bottom, through: [[0, 0], [side, 0]]}
  - {id: top, through: [[0, side], [side, side]]}
