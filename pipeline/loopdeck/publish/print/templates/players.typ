#import "style.typ": booklet, data
#show: booklet.with("Players")
#import data.genre + ".typ": players
#players()
