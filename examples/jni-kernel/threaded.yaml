passes: [distribute, interchange, skew, fuse, flatten, tile, vplan, parallelize]
