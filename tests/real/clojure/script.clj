(defprotocol Shape (area [shape]))
(defrecord Square [side] Shape (area [_] (* side side)))
(defmacro unless [test & body] `(when-not ~test ~@body))
(def fibonacci (lazy-cat [0N 1N] (map + fibonacci (rest fibonacci))))

(unless false (prn (map area [(->Square 3/2) (->Square 1.5)]) (nth fibonacci 300)))
(prn (into (sorted-map) (frequencies (re-seq #"\w+" "to be or not to be"))))
(let [from (ref 400) to (ref 0)]
  (dorun (pmap (fn [_] (dotimes [_ 100] (dosync (alter from dec) (alter to inc)))) (range 4)))
  (prn @from @to @(future (transduce (filter odd?) + (range 10000)))))
(prn (str (proxy [Object] [] (toString [] "proxied"))) (try (inc Long/MAX_VALUE) (catch Exception e (ex-message e))))
(shutdown-agents)
