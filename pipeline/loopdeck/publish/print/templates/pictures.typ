// One page for each picture, cut to its size.
#set page(width: auto, height: auto, margin: 4pt)
#json(bytes(sys.inputs.data)).map(picture => image(bytes(picture.svg), format: "svg", width: picture.width * 1pt)).join(pagebreak())
