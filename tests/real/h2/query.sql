SELECT name, COUNT(*), SUM(price), RANK() OVER (ORDER BY SUM(price) DESC)
FROM customer JOIN purchase ON purchase.customer = customer.id GROUP BY name ORDER BY 4, 1 LIMIT 5;
SELECT YEAR(joined), JSON_ARRAYAGG(id ORDER BY id) FROM customer WHERE name REGEXP '7$' GROUP BY YEAR(joined) ORDER BY 1;
WITH RECURSIVE f(n, v) AS (SELECT 1, CAST(1 AS BIGINT) UNION ALL SELECT n + 1, v * (n + 1) FROM f WHERE n < 20)
SELECT MAX(v) FROM f;
SELECT STDDEV_POP(price), MEDIAN(price), RAWTOHEX(HASH('SHA-256', 'text')) FROM purchase WHERE price BETWEEN 5 AND 50;
