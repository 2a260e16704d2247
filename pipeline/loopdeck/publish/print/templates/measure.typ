// The height of each strip, which packing.py needs before it can lay out a book's pages.
#import "strips.typ": *
#show: book
#context for item in data.strips [#metadata(measure(block(width: width, strip(item))).height.pt()) <height>]
