passes: [distribute, interchange]
