#import "kit.typ"
#import kit: booklet, data
#import if data.own == none { kit } else { data.own } as own
#show: booklet.with("Players")
#(dictionary(kit) + dictionary(own)).at("players")()
