% side(Face, Link)
{ clue(numbers,F,0..4) } :- side(F,_).
:- clue(numbers,F,K), #count { L : side(F,L), on(L) } != K.
