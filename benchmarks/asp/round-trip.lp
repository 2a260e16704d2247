% Looking in from side S at place P, the first section has K cells.   sight(S, P, Distance, Link)
{ clue(S,P,0) } :- sight(S,P,0,_).
{ clue(S,P,I+2) } :- sight(S,P,I,_).
clear(S,P,0) :- sight(S,P,0,_).
clear(S,P,I+1) :- clear(S,P,I), sight(S,P,I,L), not on(L).
run(S,P,I+1,2) :- clear(S,P,I), sight(S,P,I,L), on(L).
run(S,P,I+1,K+1) :- run(S,P,I,K), sight(S,P,I,L), on(L).
reaches(S,P,K) :- run(S,P,_,K).
:- clue(S,P,0), reaches(S,P,2).
:- clue(S,P,K), K > 0, not reaches(S,P,K).
:- clue(S,P,K), reaches(S,P,K+1).
