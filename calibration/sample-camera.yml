%YAML:1.0
---
# A made-up 720p webcam, to show the form that --camera reads. Put your own camera's numbers in a copy.
image_width: 1280
image_height: 720
# fx, 0, cx, 0, fy, cy, 0, 0, 1, in pixels
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 1010., 0., 639.5, 0., 1010., 359.5, 0., 0., 1. ]
# k1, k2, p1, p2, k3
distortion_coefficients: !!opencv-matrix
   rows: 1
   cols: 5
   dt: d
   data: [ -0.04, 0.02, 0., 0., 0. ]
